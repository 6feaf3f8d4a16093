/// Change tracking by version stamps, so that readers need not write to a scene.
#pragma once

#include <cstdint>

namespace burnish {

/// A time on a monotonic logical clock. Edits leave stamps and nobody clears them, so any number of renderers
/// can follow one scene.
using Stamp = std::uint64_t;

/// The stamp that an edit made now gets.
Stamp current_stamp();

/// Returns a stamp that no earlier edit exceeds and every later edit does. The clock moves only here,
/// so all edits between two frames share a stamp, and marking a node's ancestors can stop at the
/// first one that has it.
Stamp take_stamp();

/// The base of every scene object. Objects are shared through `std::shared_ptr`. Any number of threads
/// may read one at once; an edit must not overlap another access.
class Editable {
public:
    Editable(const Editable&) = delete;
    Editable& operator=(const Editable&) = delete;
    virtual ~Editable() = default;

    /// Unique in the process, never 0 and never used again.
    std::uint64_t get_serial() const { return serial_; }

    /// When the object was last edited.
    Stamp get_stamp() const { return stamp_; }

protected:
    Editable();
    void touch() { stamp_ = current_stamp(); }

private:
    std::uint64_t serial_;
    Stamp stamp_;
};

} // namespace burnish
