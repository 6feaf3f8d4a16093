#pragma once

#include <burnish/shaders/assemble.hpp>

namespace burnish {

/// For each record of row_structs.hpp, a macro that reads each member, such as NODE_LABEL(row), and one for
/// its length, such as NODE_ROWS.
/// With `names_words`, NODE_ID_WORD and its kin are where a member lies in its record, for a shader that
/// writes it.
shaders::Defines row_macros(bool names_words = false);
/// The same for the records that only the path tracer reads.
shaders::Defines trace_row_macros();

} // namespace burnish
