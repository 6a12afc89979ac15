#pragma once

#include <stdexcept>

namespace softwarp::driver {

// A problem for the user to fix. main prints it after the program's name.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A step failed and has already said why.
class StepFailed : public std::exception {};

}  // namespace softwarp::driver
