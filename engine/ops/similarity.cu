#include "ops/similarity.cpp"
