#include "tilefall/cases.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "core/text.hpp"

namespace tilefall {

ReadError::ReadError(std::string_view name, std::int64_t line, std::int64_t column,
                     std::string_view cause)
    : Error(concat(name, ':', line, ':', column, ": ", cause)),
      line_(line),
      column_(column),
      cause_start_(std::string_view(what()).size() - cause.size()) {}

// So far, only JSON Lines.
struct CaseReader::State {
  std::stringstream text;
  ReadOptions options;
  std::int64_t line = 0;
};

CaseReader::CaseReader(Source source, ReadOptions options) : CaseReader("", std::move(options)) {
  char block[4096];
  while (const std::size_t size = source(block)) state_->text.write(block, size);
}

CaseReader::CaseReader(std::string_view text, ReadOptions options)
    : state_(std::make_unique<State>()) {
  state_->text << text;
  state_->options = std::move(options);
}

CaseReader::~CaseReader() = default;

bool CaseReader::next(Case& out) {
  std::string line;
  if (!std::getline(state_->text, line)) return false;
  ++state_->line;
  try {
    const auto value = nlohmann::json::parse(line);
    out.board =
        Grid((value.is_object() ? value.at("board") : value).get<std::vector<std::vector<int>>>());
    out.moves = state_->options.given_moves;
    const Moves moves = state_->options.moves;
    if (moves == Moves::required || (moves == Moves::optional && value.contains("moves"))) {
      out.moves = value.at("moves").get<std::vector<int>>();
    }
  } catch (const std::exception& error) {
    throw ReadError(state_->options.name, state_->line, 1, error.what());
  }
  return true;
}

Case CaseReader::only() {
  Case first, second;
  if (!next(first) || next(second)) throw ReadError(state_->options.name, 1, 1, "give one case");
  return first;
}

std::vector<Case> read_cases(std::string_view text, const ReadOptions& options) {
  CaseReader reader(text, options);
  std::vector<Case> cases;
  for (Case one; reader.next(one);) cases.push_back(one);
  return cases;
}

Case read_case(std::string_view text, const ReadOptions& options) {
  return CaseReader(text, options).only();
}

std::vector<int> read_moves(std::string_view text, std::string_view name) {
  const std::string list = text.starts_with('[') ? std::string(text) : concat('[', text, ']');
  return read_case(concat("[", list, "]"), {.name = std::string(name)}).board.to_rows().front();
}

}  // namespace tilefall
