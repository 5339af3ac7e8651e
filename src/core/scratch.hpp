#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

namespace tilefall {

// An uninitialised array that lives on the stack when it has at most `Inline` items: a small board
// settles in less time than a few calls of malloc take.
template <class T, std::size_t Inline>
class Scratch {
  static_assert(std::is_trivial_v<T>);

 public:
  explicit Scratch(std::size_t size)
      : heap_(size > Inline ? new T[size] : nullptr), items_(heap_ ? heap_.get() : inline_) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  T* data() const { return items_; }
  T& operator[](std::ptrdiff_t index) const { return items_[index]; }

 private:
  std::unique_ptr<T[]> heap_;
  T* items_;
  T inline_[Inline];
};

}  // namespace tilefall
