// Linking, searching and copying nodes.
#include <burnish/core/detail/near_names.hpp>
#include <burnish/core/detail/require.hpp>
#include <burnish/core/errors.hpp>
#include <burnish/core/node.hpp>
#include <burnish/core/skin.hpp>

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

namespace burnish {
namespace {

std::shared_ptr<Node> shared(const Node& node) {
    return std::const_pointer_cast<Node>(node.shared_from_this());
}

template <class Predicate> std::vector<std::shared_ptr<Node>> collect(const Node& root, Predicate wanted) {
    std::vector<std::shared_ptr<Node>> found;
    traverse(root, 0, [&](const Node& node, int) {
        if (wanted(node)) {
            found.push_back(shared(node));
        }
        return std::optional(0);
    });
    return found;
}

std::vector<std::string_view> names_below(const Node& root) {
    std::vector<std::string_view> names;
    traverse(root, 0, [&](const Node& node, int) {
        names.emplace_back(node.get_name());
        return std::optional(0);
    });
    return names;
}

} // namespace

// Letting the links free each other would recurse as deep as the graph.
Node::~Node() {
    std::vector<std::shared_ptr<Node>> orphans;
    const auto release_children = [&](Node& node) {
        node.last_child_ = nullptr;
        for (std::shared_ptr<Node> child = std::move(node.first_child_); child;) {
            std::shared_ptr<Node> next = std::move(child->next_sibling_);
            child->parent_ = nullptr;
            child->previous_sibling_ = nullptr;
            child->structure_changed();
            orphans.push_back(std::exchange(child, std::move(next)));
        }
    };
    release_children(*this);
    while (!orphans.empty()) {
        const std::shared_ptr<Node> orphan = std::move(orphans.back());
        orphans.pop_back();
        if (orphan.use_count() == 1) {
            release_children(*orphan);
        }
    }
}

std::shared_ptr<Node> Node::get_parent() const {
    return parent_ ? parent_->weak_from_this().lock() : nullptr;
}

std::vector<std::shared_ptr<Node>> Node::get_children() const {
    std::vector<std::shared_ptr<Node>> children;
    for (std::shared_ptr<Node> child = first_child_; child; child = child->next_sibling_) {
        children.push_back(child);
    }
    return children;
}

void Node::append(std::shared_ptr<Node> child) {
    detail::require(child != nullptr, "the child is missing");
    if (child->parent_) {
        throw std::invalid_argument(
            fmt::format("node '{}' has a parent: detach it, or add a copy", child->name_));
    }
    // A leaf is nobody's ancestor, so building a deep chain never climbs it.
    const Node* root = this;
    while (child->first_child_ && root->parent_) {
        root = root->parent_;
    }
    if (root == child.get()) {
        throw std::invalid_argument(fmt::format("adding node '{}' would make a cycle", child->name_));
    }
    Node* const added = child.get();
    added->structure_changed();
    added->parent_ = this;
    added->previous_sibling_ = last_child_;
    (last_child_ ? last_child_->next_sibling_ : first_child_) = std::move(child);
    last_child_ = added;
    children_changed();
}

std::shared_ptr<Node> Node::detach() {
    std::shared_ptr<Node> self = shared_from_this();
    if (parent_) {
        (next_sibling_ ? next_sibling_->previous_sibling_ : parent_->last_child_) = previous_sibling_;
        (previous_sibling_ ? previous_sibling_->next_sibling_ : parent_->first_child_) =
            std::move(next_sibling_);
        previous_sibling_ = nullptr;
        std::exchange(parent_, nullptr)->children_changed();
        structure_changed();
    }
    return self;
}

std::vector<std::shared_ptr<Node>> Node::walk() {
    return collect(*this, [](const Node&) { return true; });
}

std::vector<std::shared_ptr<Node>> Node::find_all(std::string_view glob) {
    const std::string pattern(glob);
    return collect(*this, [&](const Node& node) {
        return fnmatch(pattern.c_str(), node.name_.c_str(), FNM_NOESCAPE) == 0;
    });
}

std::shared_ptr<Node> Node::find(std::string_view name) {
    std::vector<std::shared_ptr<Node>> found =
        collect(*this, [&](const Node& node) { return node.name_ == name; });
    if (found.empty()) {
        found = find_all(name);
    }
    if (found.empty()) {
        throw NotFoundError(
            fmt::format("no node is named '{}'{}", name, detail::suggest(name, names_below(*this))));
    }
    return found.front();
}

std::shared_ptr<Node> Node::clone_own() const { return create(); }

void Node::relink(const Copies& /*copies*/) {}

std::shared_ptr<Node> Node::clone() const {
    Copies copies;
    traverse<Node*>(*this, nullptr, [&](const Node& node, Node* parent) {
        const std::shared_ptr<Node>& copy = copies[&node] = node.clone_own();
        copy->name_ = node.name_;
        copy->copy_extras(node);
        copy->matrix_ = node.matrix_;
        copy->position_ = node.position_;
        copy->transform_ = node.transform_;
        copy->mesh_ = node.mesh_;
        copy->skin_ = node.skin_;
        copy->morph_weights_ = node.morph_weights_;
        copy->state_ = node.state_;
        copy->override_ = node.override_;
        copy->label_ = node.label_;
        copy->visible_ = node.visible_;
        copy->casts_shadow_ = node.casts_shadow_;
        if (parent) {
            parent->append(copy);
        }
        return std::optional(copy.get());
    });

    std::unordered_map<const Skin*, std::shared_ptr<Skin>> skins;
    for (const auto& [original, copy] : copies) {
        copy->relink(copies);
        if (!copy->skin_) {
            continue;
        }
        std::shared_ptr<Skin>& skin = skins[original->skin_.get()];
        if (!skin) {
            skin = std::make_shared<Skin>(*original->skin_);
            for (std::weak_ptr<Node>& joint : skin->joints) {
                if (const auto found = copies.find(joint.lock().get()); found != copies.end()) {
                    joint = found->second;
                }
            }
        }
        copy->skin_ = skin;
    }
    return copies.at(this);
}

} // namespace burnish
