#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "cli/commands.h"
#include "cli/reports/collect.h"
#include "cli/reports/formats.h"
#include "driver/options/options.h"
#include "driver/support/error.h"

namespace softwarp::cli {
namespace {

using namespace driver;

struct Request {
  std::string format = "text";
  std::string output;  // empty for stderr
  Arguments words;     // what Program takes
  bool needsBuilding = false;
};

// Takes `NAME VALUE` or `NAME=VALUE`, and leaves `word` at the last word of it.
bool takeOption(const std::string& name, Arguments::const_iterator& word, Arguments::const_iterator end,
                std::string& value) {
  if (*word == name) {
    value = word + 1 != end ? *++word : "";
  } else if (word->starts_with(name + "=")) {
    value = word->substr(name.size() + 1);
  } else {
    return false;
  }
  if (value.empty()) throw UserError(name + " needs a value");
  return true;
}

// Our options may stand among swcc's, but all that follows a built program is its own.
Request parse(const Arguments& arguments) {
  Request request;
  const auto end = arguments.end();
  auto word = arguments.begin();
  for (; word != end && *word != "--"; ++word) {
    if (takeOption("--format", word, end, request.format) || takeOption("--output", word, end, request.output))
      continue;
    if (!request.needsBuilding && !Program::needsBuilding(*word)) break;
    request.needsBuilding = true;
    request.words.push_back(*word);
  }
  if (!request.needsBuilding && word != end && *word == "--") ++word;
  request.words.insert(request.words.end(), word, end);
  if (request.words.empty()) throw UserError("nothing to check; try softwarp check FILE.cu or softwarp check PROGRAM");
  if (request.format != "text" && request.format != "json" && request.format != "sarif")
    throw UserError("--format " + request.format + ": expected text, json or sarif");
  if (languageByName(request.output))
    throw UserError("--output " + request.output + " would overwrite a source or object file with the report");
  return request;
}

void print(const std::string& text) { std::fputs(text.c_str(), stderr); }

bool wantsColour() {
  const char* terminal = std::getenv("TERM");
  const char* refusal = std::getenv("NO_COLOR");
  return isatty(STDERR_FILENO) != 0 && (refusal == nullptr || *refusal == '\0') &&
         (terminal == nullptr || std::string_view(terminal) != "dumb");
}

Outcome checkBuilt(const Arguments& words) {
  const Recording recording = record(Program(words));
  if (!recording.hasLoadedRuntime) {
    throw UserError("nothing was checked: '" + words.front() +
                    "' never loaded softwarp's runtime; either swcc did not build it, or it has no CUDA code");
  }
  return outcomeOf(recording);
}

Outcome checkSources(const Request& request) {
  const bool isText = request.format == "text";
  std::optional<Program> program;
  std::string messages;
  {
    const TemporaryFolder folder;
    const Path messageFile = folder.path() / "messages";
    try {
      program.emplace("check", request.words, isText && request.output.empty() ? nullptr : messageFile.c_str());
    } catch (const StepFailed&) {
      if (isText && request.output.empty()) throw;
    }
    messages = readFile(messageFile).value_or("");
  }
  if (!program) return outcomeOfFailedBuild(messages);
  if (!request.output.empty()) print(messages);
  return outcomeOf(record(*program));
}

std::string render(const Outcome& outcome, const Request& request) {
  if (request.format == "json") return asJson(outcome);
  if (request.format == "sarif") {
    const auto subject = std::ranges::find_if(request.words, [](auto& word) { return !word.starts_with('-'); });
    return asSarif(outcome, subject != request.words.end() ? *subject : ".");
  }
  return asText(outcome, request.output.empty() && wantsColour());
}

}  // namespace

int check(const Arguments& arguments) {
  const Request request = parse(arguments);
  // A bad path fails before a long run, and an older report never passes for this run's.
  if (!request.output.empty()) writeFile(request.output, "");
  const Outcome outcome = request.needsBuilding ? checkSources(request) : checkBuilt(request.words);
  if (request.output.empty()) {
    print(render(outcome, request));
  } else {
    writeFile(request.output, render(outcome, request));
    print(asText(outcome, wantsColour()));
  }
  return outcome.errors() != 0 ? EXIT_FAILURE : outcome.status.value_or(EXIT_FAILURE);
}

}  // namespace softwarp::cli
