#pragma once

#include <stdexcept>

namespace tilefall {

// What every call throws for bad input. The message is written for the person who gave it.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tilefall
