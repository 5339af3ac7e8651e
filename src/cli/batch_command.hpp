// What `crush` and `crane` share: every case in, one answer out for each.
#pragma once

#include <string_view>
#include <vector>

#include "cli/case_input.hpp"
#include "cli/format.hpp"
#include "tilefall/batch.hpp"
#include "tilefall/render.hpp"

namespace tilefall::cli {

class BatchCommand : public Command {
 protected:
  explicit BatchCommand(Moves moves) : input_(moves, CaseInput::Files::many) {}

  // The input's arguments, then the game's `own`, then --format, --details and --threads.
  std::vector<Argument> arguments_with(std::vector<Argument> own, std::string details_help);

  // Prints `heading` before the first answer. With `spaced`, a blank line parts the answers.
  Status answer_all(const Answer& answer, std::string_view heading, bool spaced) const;

  void draw(ConstGridView board, const render::Legend& legend, bool numbered, Output& out) const;

  Format format_ = default_format();
  bool details_ = false;
  render::Terminal terminal_{.color = wants_color(stdout)};

 private:
  CaseInput input_;
  int threads_ = 0;
};

}  // namespace tilefall::cli
