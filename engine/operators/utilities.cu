// The operators that are written once for both devices.
#include "operators/maps.cpp"
#include "operators/products.cpp"
#include "operators/segments.cpp"
#include "operators/similarity.cpp"
#include "operators/transpose.cpp"
