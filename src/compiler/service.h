#pragma once

#include "abi/protocol.h"
#include "compiler/program/program.h"

namespace softwarp::compiler {

// Answers the runtime's requests. It remembers the last program, since a program's kernels come one after another.
class Service {
 public:
  abi::Response answer(const abi::Request& request);

 private:
  void fulfil(const abi::Request& request, abi::Response& response);
  const Program& programFor(const std::vector<std::string>& images);
  const Target& targetFor(const std::string& cpu);
  void compileVariant(const abi::Request& request, abi::Response& response);

  std::vector<std::string> images_;
  std::unique_ptr<Program> program_;
  std::optional<Effects> indirectEffects_;
  std::map<std::string, Target> targets_;
  std::map<abi::Gpu, Target> gpus_;
};

}  // namespace softwarp::compiler
