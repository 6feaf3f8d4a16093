#pragma once

#include <burnish/burnish.hpp>

/// A robot that faces +Z, with the animations "Idle", "Walk" and "Run" and a joint named "RightHand". Each
/// animation is a loop of one second. A real game would call `burnish::load` on a file instead.
std::shared_ptr<burnish::Model> make_robot();
