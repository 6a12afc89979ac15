#include "driver/image_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/xxhash.h>

#include <cstring>

#include "abi/image.h"

namespace softwarp::driver {
namespace {

// Where Clang puts a host object's relocatable device code.
constexpr llvm::StringLiteral kImageSection = "__nv_relfatbin";

void collectImages(llvm::StringRef section, std::vector<std::string>& images) {
  const llvm::StringRef magic(abi::kImageMagic.data(), abi::kImageMagic.size());
  abi::ImageHeader header;
  // The linker pads between images.
  for (section = section.substr(section.find(magic)); section.size() >= sizeof header;) {
    std::memcpy(&header, section.data(), sizeof header);
    const size_t bytes = sizeof header + std::min<size_t>(header.bitcodeBytes, section.size());
    images.emplace_back(section.take_front(bytes));
    section = section.substr(section.find(magic, bytes));
  }
}

}  // namespace

std::string makeImage(const Options& options, std::string_view bitcode) {
  abi::ImageHeader header;
  if (options.relocatable) header.flags |= abi::kImageRelocatable;
  if (options.deviceDebug) header.flags |= abi::kImageDebug;
  if (options.flushDenormals.value_or(options.fastMath)) header.flags |= abi::kImageFlushDenormals;
  if (options.fastMath) header.flags |= abi::kImageFastMath;
  header.bitcodeBytes = bitcode.size();
  const llvm::XXH128_hash_t digest = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bitcode));
  header.digest = {digest.low64, digest.high64};
  return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bitcode);
}

std::vector<std::string> relocatableImagesIn(const Path& linked) {
  std::vector<std::string> images;
  const auto file = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(linked.string()));
  if (!file) return images;  // such as /dev/null
  for (const llvm::object::SectionRef& section : file->getBinary()->sections()) {
    if (llvm::expectedToOptional(section.getName()) != kImageSection) continue;
    collectImages(llvm::expectedToOptional(section.getContents()).value_or(""), images);
  }
  return images;
}

}  // namespace softwarp::driver
