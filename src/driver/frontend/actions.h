// What each pass makes of the syntax tree.
#pragma once

#include <clang/Frontend/FrontendAction.h>

#include <functional>
#include <memory>

#include "driver/frontend/device_module.h"
#include "driver/support/files.h"

namespace softwarp::driver {

namespace dialect {
class Repairs;
}

struct HostObject {
  Path output;
  bool asSource = false;  // for the host compiler to make the object of
  Path image;
  // Returns once the image is written; null if the device pass failed.
  std::function<const DeviceCode*()> awaitDeviceCode;
};

std::unique_ptr<clang::FrontendAction> makeDeviceAction(DeviceCode& code, dialect::Repairs& repairs);
std::unique_ptr<clang::FrontendAction> makePtxAction(const Path& output, dialect::Repairs& repairs);
std::unique_ptr<clang::FrontendAction> makeHostAction(const HostObject& object, dialect::Repairs& repairs);

}  // namespace softwarp::driver
