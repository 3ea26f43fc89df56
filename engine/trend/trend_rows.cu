#include "trend/trend_rows.cpp"
