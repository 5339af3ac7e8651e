// Small files, read and written whole.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace tilefall {

// Throws for a file that cannot be read, or as soon as it proves longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::int64_t max_bytes);

// Replaces the file in one step, so that a failed write leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace tilefall
