/// Attributes, and how they compose down the graph. All of it is immutable, so threads share it freely.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <typeindex>
#include <vector>

namespace burnish {

class RenderAttrib;
class RenderState;
struct MeshData;

struct PrioritizedAttrib {
    std::shared_ptr<const RenderAttrib> attrib;
    int priority = 0;
};

/// One aspect of how a subtree is drawn. A state holds at most one attribute of each class. Derive from
/// it to pass data of your own down the graph.
class RenderAttrib {
public:
    RenderAttrib(const RenderAttrib&) = delete;
    RenderAttrib& operator=(const RenderAttrib&) = delete;
    virtual ~RenderAttrib() = default;

    /// What a node has when it sets `child` and inherits `ancestor`. Both are of this object's class.
    /// By default the child's replaces the ancestor's, unless that has the higher priority.
    virtual PrioritizedAttrib compose(const PrioritizedAttrib& ancestor,
                                      const PrioritizedAttrib& child) const;

    /// Whether a mesh whose net state holds this attribute is sure to draw no pixel. Framing then ignores it.
    virtual bool hides(const RenderState& /*net_state*/, const MeshData& /*mesh*/) const { return false; }

    /// A one-line description, for printing.
    virtual std::string output() const = 0;

protected:
    RenderAttrib() = default;
};

/// A set of attributes. Copies are cheap.
class RenderState {
public:
    /// This state with `attrib` in place of any other of its class.
    [[nodiscard]] RenderState with_attrib(std::shared_ptr<const RenderAttrib> attrib, int priority = 0) const;

    [[nodiscard]] RenderState without_attrib(std::type_index type) const;
    template <class Attrib> [[nodiscard]] RenderState without_attrib() const {
        return without_attrib(typeid(Attrib));
    }

    /// Null if there is none. It is valid while this state lives.
    const PrioritizedAttrib* find(std::type_index type) const;

    /// Null if there is none.
    template <class Attrib> std::shared_ptr<const Attrib> get_attrib() const {
        const PrioritizedAttrib* entry = find(typeid(Attrib));
        return entry ? std::static_pointer_cast<const Attrib>(entry->attrib) : nullptr;
    }

    /// What a node has when it inherits this state and sets `child`.
    [[nodiscard]] RenderState compose(const RenderState& child) const;

    std::span<const PrioritizedAttrib> get_attribs() const;
    bool empty() const { return get_attribs().empty(); }
    std::string output() const;

private:
    static RenderState from(std::vector<PrioritizedAttrib> attribs);

    std::shared_ptr<const std::vector<PrioritizedAttrib>> attribs_;
};

} // namespace burnish
