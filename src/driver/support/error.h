#pragma once

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace softwarp::driver {

// A problem for the user to fix.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A step failed and has already said why.
class StepFailed : public std::exception {};

// Runs the body of `main`, and turns what it throws into a message and an exit status.
template <class Body>
int reportingErrors(const char* program, const Body& body) {
  try {
    return body();
  } catch (const StepFailed&) {
    return EXIT_FAILURE;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: error: %s\n", program, error.what());
    return EXIT_FAILURE;
  }
}

}  // namespace softwarp::driver
