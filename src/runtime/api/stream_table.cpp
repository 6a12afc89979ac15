#include "runtime/api/stream_table.h"

#include <utility>

#include "runtime/api/context.h"

namespace softwarp::runtime::api {

StreamTable::StreamTable(Context& context) : context_(context), legacy_(makeStream(cudaStreamDefault, 0)) {
  legacy_->isLegacy = true;
}

std::shared_ptr<Stream> StreamTable::makeStream(unsigned flags, int priority) {
  auto stream = std::make_shared<Stream>();
  stream->queue = context_.device.createQueue(priority);
  stream->context = &context_;
  stream->flags = flags;
  stream->attributes.priority = priority;
  return stream;
}

// A queue's priority is fixed, so the stream goes on in another.
void StreamTable::configure(Stream& stream, const LaunchAttributes& attributes) {
  if (attributes.priority != stream.attributes.priority) {
    const std::shared_ptr<Queue> previous =
        std::exchange(stream.queue, context_.device.createQueue(attributes.priority));
    stream.queue->waitFor(*previous->mark(false));
  }
  stream.attributes = attributes;
}

void StreamTable::orderAfterLegacy(Stream& stream) {
  if (!stream.isUsed) {
    if (used_.size() >= usedLimit_) forgetIdle();
    used_.push_back(stream.shared_from_this());
    stream.isUsed = true;
  }
  if ((stream.flags & cudaStreamNonBlocking) != 0) return;
  if (!std::exchange(stream.isAheadOfLegacy, true)) aheadOfLegacy_.push_back(stream.shared_from_this());
  if (std::exchange(stream.legacySeen, legacy_->submissions) != legacy_->submissions && !legacy_->queue->idle()) {
    stream.queue->waitFor(*legacy_->queue->mark(false));
  }
}

void StreamTable::orderLegacy() {
  for (const std::shared_ptr<Stream>& stream : aheadOfLegacy_) {
    stream->isAheadOfLegacy = false;
    if (!stream->queue->idle()) legacy_->queue->waitFor(*stream->queue->mark(false));
  }
  aheadOfLegacy_.clear();
}

void StreamTable::forgetIdle() {
  std::erase_if(used_,
                [](const std::shared_ptr<Stream>& stream) { return !(stream->isUsed = !stream->queue->idle()); });
  std::erase_if(aheadOfLegacy_,
                [](const std::shared_ptr<Stream>& stream) { return !(stream->isAheadOfLegacy = stream->isUsed); });
  usedLimit_ = kFewStreams + (2 * used_.size());
}

std::vector<std::shared_ptr<Queue>> StreamTable::busyQueues() {
  std::vector<std::shared_ptr<Queue>> queues;
  if (used_.empty()) return queues;
  forgetIdle();
  for (const std::shared_ptr<Stream>& stream : used_) queues.push_back(stream->queue);
  return queues;
}

}  // namespace softwarp::runtime::api
