#pragma once

#include <clang/Basic/Diagnostic.h>

namespace softwarp::driver::dialect {

// The ID of a warning of ours. Clang does not apply -w and -Werror to those by itself.
template <size_t Length>
unsigned customWarning(clang::DiagnosticsEngine& engine, const char (&format)[Length]) {
  using Engine = clang::DiagnosticsEngine;
  if (engine.getIgnoreAllWarnings()) return engine.getCustomDiagID(Engine::Ignored, format);
  return engine.getCustomDiagID(engine.getWarningsAsErrors() ? Engine::Error : Engine::Warning, format);
}

}  // namespace softwarp::driver::dialect
