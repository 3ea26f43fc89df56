#include "analysis/trend/trend_rows.cpp"
