#pragma once

#include "scene/slots.hpp"

#include <string>

namespace burnish {

/// Keeps a flat scene's draw groups and primitives, and follows the textures and meshes that they were read
/// from. It holds no reference to those: the graph keeps them alive for as long as an instance uses them.
class GroupTable {
public:
    enum class MeshChange : std::uint8_t {
        NONE,
        SHAPE,  ///< Its instances need new bounds.
        LAYOUT, ///< It has other arrays, so its instances need new keys and rows.
    };

    explicit GroupTable(FlatScene& flat) : flat_(flat) {}

    /// Returns the slot of a primitive. `now` is the stamp of this update.
    Slot acquire(const Mesh& mesh, const Appearance& appearance, const SurfaceKey& key, bool is_shell,
                 Stamp now);
    void release(Slot primitive);

    /// Reads the meshes that were edited, and returns the largest change.
    MeshChange update_meshes(Stamp now);
    void update_textures(Stamp now);

    const Mesh& mesh_of(Slot primitive) const { return *primitives_[primitive].mesh; }
    /// What the last `update_meshes` found.
    MeshChange change_of(Slot primitive) const { return primitives_[primitive].change; }

private:
    struct TextureSource {
        const Texture* texture;
        StageMode mode;
    };
    struct GroupSource {
        std::vector<TextureSource> textures;
        Stamp read_at = 0;
    };
    struct PrimitiveSource {
        const Mesh* mesh = nullptr;
        Stamp read_at = 0;
        MeshChange change = MeshChange::NONE;
        std::optional<float> crease{}; ///< Degrees, if the primitive is the mesh's edges.

        std::shared_ptr<const MeshData> data() const;
    };

    static std::vector<TextureSource> textures_of(const Appearance& appearance, const SurfaceKey& key);
    Slot acquire_group(const MeshData& mesh, const Appearance& appearance, const SurfaceKey& key,
                       bool is_shell, Stamp now);
    void read_textures(Slot group, Stamp now);

    FlatScene& flat_;
    SharedSlots<std::string, GroupSource> groups_;
    SharedSlots<std::string, PrimitiveSource> primitives_;
    std::string identity_; ///< The bytes that tell one slot from another. A member, to keep its memory.
};

} // namespace burnish
