#include "io/import/bounds.hpp"

#include "io/import/common.hpp"

namespace sidestep::foreign {

void require_map_size(std::int64_t width, std::int64_t height, std::string_view what) {
  if (width < 1 || height < 1) {
    throw InputError(concat(what, " is ", width, " by ", height, "; both sides must be at least 1"));
  }
  if (width > limits::side || height > limits::side || width * height > limits::cells) {
    throw InputError(concat(what, " is ", width, " by ", height, "; the limit is ", limits::side, " a side and ",
                            limits::cells, " in all"));
  }
}

void Allowance::take(std::int64_t amount) {
  if (amount > left_) {
    throw InputError(concat("too many ", what_, "; the limit is ", limit_));
  }
  left_ -= amount;
}

}  // namespace sidestep::foreign
