/* NVTX annotations. They exist for a profiler to read, and with none attached they do nothing, here as on a GPU. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st* nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st* nvtxStringHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char* ascii;
  const wchar_t* unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  union {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define __SOFTWARP_UNUSED __attribute__((unused))
#define __SOFTWARP_TEXT const char* text __SOFTWARP_UNUSED
#define __SOFTWARP_WIDE_TEXT const wchar_t* text __SOFTWARP_UNUSED
#define __SOFTWARP_EVENT const nvtxEventAttributes_t* event __SOFTWARP_UNUSED
#define __SOFTWARP_DOMAIN nvtxDomainHandle_t domain __SOFTWARP_UNUSED
#define __SOFTWARP_NUMBER uint64_t number __SOFTWARP_UNUSED

static __inline__ void nvtxInitialize(const void* reserved __SOFTWARP_UNUSED) {}
static __inline__ void nvtxMarkA(__SOFTWARP_TEXT) {}
static __inline__ void nvtxMarkW(__SOFTWARP_WIDE_TEXT) {}
static __inline__ void nvtxMarkEx(__SOFTWARP_EVENT) {}
static __inline__ int nvtxRangePushA(__SOFTWARP_TEXT) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ int nvtxRangePushW(__SOFTWARP_WIDE_TEXT) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ int nvtxRangePushEx(__SOFTWARP_EVENT) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ int nvtxRangePop(void) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ nvtxRangeId_t nvtxRangeStartA(__SOFTWARP_TEXT) { return 0; }
static __inline__ nvtxRangeId_t nvtxRangeStartW(__SOFTWARP_WIDE_TEXT) { return 0; }
static __inline__ nvtxRangeId_t nvtxRangeStartEx(__SOFTWARP_EVENT) { return 0; }
static __inline__ void nvtxRangeEnd(__SOFTWARP_NUMBER) {}
static __inline__ void nvtxNameCategoryA(__SOFTWARP_NUMBER, __SOFTWARP_TEXT) {}
static __inline__ void nvtxNameOsThreadA(__SOFTWARP_NUMBER, __SOFTWARP_TEXT) {}
static __inline__ void nvtxNameCudaDeviceA(__SOFTWARP_NUMBER, __SOFTWARP_TEXT) {}
static __inline__ void nvtxNameCudaStreamA(const void* stream __SOFTWARP_UNUSED, __SOFTWARP_TEXT) {}
static __inline__ void nvtxNameCudaEventA(const void* event __SOFTWARP_UNUSED, __SOFTWARP_TEXT) {}

static __inline__ nvtxDomainHandle_t nvtxDomainCreateA(__SOFTWARP_TEXT) { return NULL; }
static __inline__ void nvtxDomainDestroy(__SOFTWARP_DOMAIN) {}
static __inline__ nvtxStringHandle_t nvtxDomainRegisterStringA(__SOFTWARP_DOMAIN, __SOFTWARP_TEXT) { return NULL; }
static __inline__ void nvtxDomainNameCategoryA(__SOFTWARP_DOMAIN, __SOFTWARP_NUMBER, __SOFTWARP_TEXT) {}
static __inline__ void nvtxDomainMarkEx(__SOFTWARP_DOMAIN, __SOFTWARP_EVENT) {}
static __inline__ int nvtxDomainRangePushEx(__SOFTWARP_DOMAIN, __SOFTWARP_EVENT) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ int nvtxDomainRangePop(__SOFTWARP_DOMAIN) { return NVTX_NO_PUSH_POP_TRACKING; }
static __inline__ nvtxRangeId_t nvtxDomainRangeStartEx(__SOFTWARP_DOMAIN, __SOFTWARP_EVENT) { return 0; }
static __inline__ void nvtxDomainRangeEnd(__SOFTWARP_DOMAIN, __SOFTWARP_NUMBER) {}

#undef __SOFTWARP_NUMBER
#undef __SOFTWARP_DOMAIN
#undef __SOFTWARP_EVENT
#undef __SOFTWARP_WIDE_TEXT
#undef __SOFTWARP_TEXT
#undef __SOFTWARP_UNUSED

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
#define nvtxDomainCreate nvtxDomainCreateA
