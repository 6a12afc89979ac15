// The steps that the system's compiler, linker and archiver do.
#pragma once

#include "driver/session.h"

namespace softwarp::driver {

// Prints the lines of nvcc's -v from which CMake learns where the toolkit is and how to link.
void describeToolkit(const Options& options);

// Throws StepFailed if the host compiler does not accept the options meant for it.
void checkHostFlags(const Session& session);

// Flags for the header folders that -ccbin's compiler adds by itself, as a wrapper such as mpicxx does.
Arguments hostCompilerSearchPaths(Session& session);

// Preprocesses or compiles a C or C++ file. Returns the files it read, if the options want dependencies.
Arguments translateHostSource(Session& session, const Input& source, const Path& output);

void makeLibrary(Session& session, const std::vector<Path>& objects, const Path& output);

// An executable or a shared library.
void linkProgram(Session& session, const std::vector<Path>& objects, const Path& output);

// Relocatable device code is really linked when the program runs. This step reports the errors that would arise then,
// and writes the object that build systems expect, which is empty.
void linkDeviceCode(Session& session, const std::vector<Path>& objects, const Path& output);

}  // namespace softwarp::driver
