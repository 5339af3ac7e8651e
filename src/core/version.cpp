#include "tilefall/version.hpp"

namespace tilefall {

std::string_view version() { return TILEFALL_VERSION; }

}  // namespace tilefall
