// The whole library.
#pragma once

#include "tilefall/crane.hpp"
#include "tilefall/crush.hpp"
#include "tilefall/error.hpp"
#include "tilefall/grid.hpp"
#include "tilefall/kernel.hpp"
#include "tilefall/limits.hpp"
#include "tilefall/random.hpp"
#include "tilefall/version.hpp"
