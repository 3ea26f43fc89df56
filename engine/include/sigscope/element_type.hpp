#pragma once

namespace sigscope {

enum class Memory { kHost, kDevice };

enum class ElementType {
  kFloat64,
  kFloat32,
  kInt64,
  kInt32,
  kInt16,
  kInt8,
  kUint64,
  kUint32,
  kUint16,
  kUint8
};

}  // namespace sigscope
