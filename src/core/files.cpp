#include "core/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "core/text.hpp"

namespace tilefall {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_through(const fs::path& path, const char* mode, std::string_view text) {
  std::FILE* const file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) return last_error();
  const bool written = text.empty() || std::fwrite(text.data(), text.size(), 1, file) == 1;
  return std::fclose(file) == 0 && written ? std::error_code() : last_error();
}

std::error_code replace_file(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  // A pipe or a device has no contents to protect, and must not be renamed over.
  if (fs::exists(old) && !fs::is_regular_file(old)) return write_through(path, "wb", text);

  std::error_code error;
  const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;  // keeps a link
  if (error) return error;
  const fs::path draft = target.parent_path() / concat(".tilefall-", std::random_device()());
  error = write_through(draft, "wbx", text);
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

std::string read_file(const fs::path& path, std::int64_t max_bytes) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.string().c_str(), "rb"),
                                                         close);
  std::string text;
  char block[1 << 14];
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    text.append(block, std::fread(block, 1, sizeof block, file.get()));
    if (std::ssize(text) > max_bytes) {
      fail(path.string(), ": the file is over the limit of ", grouped(max_bytes), " bytes");
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    fail(path.string(), ": cannot read it: ", last_error().message());
  }
  return text;
}

void write_file(const fs::path& path, std::string_view text) {
  if (const std::error_code error = replace_file(path, text)) {
    fail(path.string(), ": cannot write it: ", error.message());
  }
}

}  // namespace tilefall
