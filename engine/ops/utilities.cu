// The operators that are written once for both devices.
#include "ops/maps.cpp"
#include "ops/products.cpp"
#include "ops/segments.cpp"
#include "ops/similarity.cpp"
#include "ops/transpose.cpp"
