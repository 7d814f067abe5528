// All of sidestep::core.
#pragma once

#include "sidestep/check.hpp"
#include "sidestep/dispatch.hpp"
#include "sidestep/error.hpp"
#include "sidestep/planner.hpp"
#include "sidestep/scenario.hpp"
#include "sidestep/terrain.hpp"
#include "sidestep/world.hpp"
