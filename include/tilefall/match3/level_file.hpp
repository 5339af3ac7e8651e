// Level files, and the levels that are built in. docs/levels.md describes the format.
// Every Error names the source, the key and, within a grid, the row and column.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tilefall/match3/level.hpp"

namespace tilefall::match3 {

// The newest format, which is the one written. Every earlier one is still read.
inline constexpr int level_version = 1;

// `source` names the text in errors.
Level parse_level(std::string_view text, std::string_view source = "level");
Level load_level(const std::filesystem::path& path);

// Checks the format but not the rules, for an editor that must open unfinished work.
LevelSpec parse_level_spec(std::string_view text, std::string_view source = "level");

// The text of a level file: a row a line, and no optional key that holds its default.
std::string level_json(const LevelSpec& level);
inline std::string level_json(const Level& level) { return level_json(level.spec()); }
// A failed write leaves the old file whole.
void save_level(const std::filesystem::path& path, const Level& level);

// The pack, easiest first: "01-first-steps", "02-fireworks", ...
std::vector<std::string> builtin_level_names();
// The levels with no refill, each as "puzzles/NAME".
std::vector<std::string> builtin_puzzle_names();
// Takes a name in full, or a part that stands for it: "03-jelly-bowl", "jelly-bowl" or "3".
Level builtin_level(std::string_view name);

// What a person names on a command line: the file if there is one, else a built-in level.
// "-" is standard input.
Level open_level(const std::string& path_or_name);

// The *.json files directly in a folder, with "level2" before "level10". Throws if there are none.
std::vector<std::filesystem::path> level_files_in(const std::filesystem::path& folder);

}  // namespace tilefall::match3
