// Clang minds a call to the other side even where it is never made, so std::declval would fail in device code, and
// std::invoke_result on a device functor. Hence the traits' helper functions are declared for both sides.
// This has to come before any other standard header.
#pragma once

#include <bits/c++config.h>

#pragma clang force_cuda_host_device begin
#include <type_traits>
// It defines what <type_traits> only declares.
#include <bits/move.h>
#pragma clang force_cuda_host_device end
