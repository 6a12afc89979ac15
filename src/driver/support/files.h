#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace softwarp::driver {

using Path = std::filesystem::path;

// A place in the installation that this program belongs to; abi/layout.h names them.
Path installedPath(std::string_view relative);
Path toolkitPath(std::string_view relative);

std::optional<std::string> readFile(const Path& path);

// Throws a UserError that names the file and the cause.
void writeFile(const Path& path, std::string_view bytes);

// A new private folder that goes, with its contents, when this object does.
class TemporaryFolder {
 public:
  TemporaryFolder();
  explicit TemporaryFolder(const Path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace softwarp::driver
