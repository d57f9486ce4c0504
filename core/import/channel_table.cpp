#include "import/channel_table.h"

#include <algorithm>

#include "base/error.h"
#include "base/parallel.h"
#include "base/scalar.h"

namespace sinew {
namespace {

struct Column {
  std::size_t index;
  int axis;
};

class Rows {
 public:
  Rows(std::span<const float> numbers, std::size_t width, double frameTime) : numbers_(numbers), width_(width) {
    for (std::size_t row = 0; row < numbers.size() / width; ++row)
      times_.push_back(static_cast<float>(static_cast<double>(row) * frameTime));
  }

  Channel turns(int joint, std::span<const Column> columns) const {
    Channel channel{joint, "rotation", "LINEAR", times_, std::vector<float>(4 * times_.size())};
    serialFor(times_.size(), [&](std::size_t row) {
      Quat turn;
      for (const auto [index, axis] : columns) {
        Vec3 about;
        about[axis] = 1;
        if (const double angle = numbers_[row * width_ + index]; angle != 0)
          turn = turn * axisAngle(about, degrees(angle));
      }
      for (std::size_t i = 4 * row; const double part : {turn.x, turn.y, turn.z, turn.w})
        channel.values[i++] = static_cast<float>(part);
    });
    return channel;
  }

  /// Most programs write a joint's whole position, which then lies nearer to its offset than to zero. The rest write
  /// a movement from the offset. A root soon leaves its own; any other joint's first row may be blank.
  Channel places(int joint, std::span<const Column> columns, Vec3 offset, bool isRoot) const {
    const auto writtenIn = [&](std::size_t row, Vec3 place) {
      for (const auto [index, axis] : columns) place[axis] = numbers_[row * width_ + index];
      return place;
    };
    const std::size_t telling = isRoot ? 0 : times_.size() / 2;
    const bool whole = distance(writtenIn(telling, offset), offset) < length(writtenIn(telling, {}));
    Channel channel{joint, "translation", "LINEAR", times_, std::vector<float>(3 * times_.size())};
    for (std::size_t row = 0; row < times_.size(); ++row) {
      const Vec3 place = whole ? writtenIn(row, offset) : offset + writtenIn(row, {});
      for (int axis = 0; axis < 3; ++axis) channel.values[3 * row + axis] = static_cast<float>(place[axis]);
    }
    return channel;
  }

 private:
  std::span<const float> numbers_;
  std::size_t width_;
  std::vector<float> times_;
};

}  // namespace

Scene sceneOf(const Skeleton& offsets, const ChannelTable& table, std::span<const float> rows) {
  validate(offsets);
  Scene scene;
  for (int j = 0; j < offsets.size(); ++j) {
    scene.nodes.push_back({offsets.parents[j], offsets.positions[j], {}});
    scene.joints.push_back(j);
  }
  const std::size_t width = table.columns.size() / 3;
  if (width == 0 || rows.size() < width) return scene;

  std::vector<std::array<std::vector<Column>, 2>> columnsOf(offsets.size());
  for (std::size_t i = 0; i < width; ++i) {
    const auto [joint, kind, axis] =
        std::array{table.columns[3 * i], table.columns[3 * i + 1], table.columns[3 * i + 2]};
    if (joint >= offsets.size() || kind > 1 || axis > 2)
      throw Error(ErrorCode::BadInput, "A channel is not a position or a rotation of one of the joints.");
    columnsOf[joint][kind].push_back({i, axis});
  }
  const Rows reader(rows, width, table.frameTime);
  std::vector<Channel>& channels = scene.animations.emplace_back().channels;
  for (int j = 0; j < offsets.size(); ++j) {
    const auto& [places, turns] = columnsOf[j];
    if (!places.empty())
      channels.push_back(reader.places(j, places, offsets.positions[j], offsets.parents[j] == kNoJoint));
    if (!turns.empty()) channels.push_back(reader.turns(j, turns));
  }
  return scene;
}

}  // namespace sinew
