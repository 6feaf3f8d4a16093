#pragma once

#include "json.hpp"

#include <burnish/app/picture.hpp>

namespace burnish {

/// Every option that changes a picture and is not at its default, so that one added later redoes no work.
Json settings_of(const PictureOptions& options);

} // namespace burnish
