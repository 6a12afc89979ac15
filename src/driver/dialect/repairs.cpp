#include "driver/dialect/repairs.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>

#include <algorithm>
#include <set>

#include "driver/dialect/token_rules.h"

namespace softwarp::driver::dialect {
namespace {

std::string applyEdits(llvm::StringRef text, std::vector<Edit> edits) {
  // An insertion comes before a removal at the same place.
  std::ranges::sort(edits, {}, [](const Edit& edit) { return std::pair(edit.offset, edit.length); });
  std::string result;
  size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(text.slice(copied, edit.offset)).append(edit.text);
    copied = std::max(copied, edit.offset + edit.length);
  }
  return result.append(text.substr(copied));
}

}  // namespace

void Repairs::notice(const clang::Diagnostic& error) {
  if (error.getID() == clang::diag::err_variable_object_no_init && error.getNumRanges() > 0) {
    arrayInitializers_.push_back(error.getSourceManager().getSpellingLoc(error.getRange(0).getBegin()));
  }
}

void Repairs::apply(const clang::SourceManager& sources, const clang::LangOptions& language,
                    EditedSources& edited) const {
  for (const auto& [file, content] : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end())) {
    const std::optional<llvm::StringRef> text = content->getBufferDataIfLoaded();
    if (!text) continue;
    std::vector<Edit> edits = findDialectEdits(*text, language);
    std::set<size_t> offsets;  // a template or a macro may give one error many times
    for (const clang::SourceLocation location : arrayInitializers_) {
      const auto [id, offset] = sources.getDecomposedLoc(location);
      if (sources.getFileEntryForID(id) != &file.getFileEntry() || !offsets.insert(offset).second) continue;
      llvm::append_range(edits, editArrayInitializer(*text, offset, language));
    }
    if (!edits.empty()) edited[file.getName().str()] = applyEdits(*text, std::move(edits));
  }
}

}  // namespace softwarp::driver::dialect
