"""Writes small files of the formats other than glTF by hand, as their specifications lay them out."""

import io
import struct
import zipfile

import numpy as np

SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
SQUARE_OBJ = f"mtllib a.mtl\n{SQUARE}usemtl paint\nf 1/1 2/2 3/3 4/4\n"
# A wedge whose sides along X, Y and Z are 1, 2 and 3, wound outward.
WEDGE = np.array([(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 3)], dtype=float)
WEDGE_FACES = np.array([(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])


def lines(rows, start=""):
    return "".join(start + " ".join(map(str, row)) + "\n" for row in np.asarray(rows).tolist())


def flat(values, separator=" "):
    return separator.join(map(str, np.ravel(values).tolist()))


def obj(vertices=WEDGE, faces=WEDGE_FACES):
    return (lines(vertices, "v ") + lines(faces + 1, "f ")).encode()


def off(vertices=WEDGE, faces=WEDGE_FACES):
    return f"OFF\n{len(vertices)} {len(faces)} 0\n{lines(vertices)}{lines(faces, '3 ')}".encode()


def ply_header(kind, vertices, faces, more=""):
    head = f"ply\nformat {kind} 1.0\nelement vertex {vertices}\n"
    head += "property float x\nproperty float y\nproperty float z\n" + more
    head += f"element face {faces}\nproperty list uchar int vertex_indices\n" if faces else ""
    return (head + "end_header\n").encode()


def ply(vertices=WEDGE, faces=WEDGE_FACES):
    return ply_header("ascii", len(vertices), len(faces)) + (lines(vertices) + lines(faces, "3 ")).encode()


def binary_ply(vertices=WEDGE, faces=WEDGE_FACES):
    body = np.float32(vertices).tobytes() + b"".join(struct.pack("<B3i", 3, *face) for face in faces)
    return ply_header("binary_little_endian", len(vertices), len(faces)) + body


def stl(vertices=WEDGE, faces=WEDGE_FACES):
    facets = (
        f"facet normal 0 0 0\nouter loop\n{lines(vertices[face], 'vertex ')}endloop\nendfacet\n"
        for face in faces
    )
    return f"solid part\n{''.join(facets)}endsolid part\n".encode()


def binary_stl(vertices=WEDGE, faces=WEDGE_FACES, header=b"solid but it is binary"):
    facets = (struct.pack("<12fH", 0, 0, 0, *vertices[face].ravel(), 0) for face in faces)
    return header.ljust(80) + struct.pack("<I", len(faces)) + b"".join(facets)


def three_mf(unit="meter", apart=False, color="#FF8000"):
    """With `apart`, the mesh lies in a part of its own, as slicers write it."""
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in WEDGE)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in WEDGE_FACES)
    mesh = f"""<basematerials id="3"><base name="paint" displaycolor="{color}"/></basematerials>
        <object id="1" pid="3" pindex="0" type="model">
        <mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>"""
    holder = '<object id="2"><components><component p:path="/3D/a.model" objectid="1"/></components></object>'

    def model(resources, build=""):
        return f"""<?xml version="1.0"?><model {f'unit="{unit}"' if unit else ""}>
            <resources>{resources}</resources><build>{build}</build></model>"""

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Metadata/thumbnail.png", b"\x89PNG")
        archive.writestr(
            "3D/3dmodel.model", model(holder if apart else mesh, f'<item objectid="{1 + apart}"/>')
        )
        if apart:
            archive.writestr("3D/a.model", model(mesh))
    return file.getvalue()


def collada_source(name, values, *parameters, kind="float"):
    size = 16 if kind == "float4x4" else len(parameters)
    array = "Name_array" if kind == "name" else "float_array"
    params = "".join(f'<param name="{each}" type="{kind}"/>' for each in parameters)
    return f"""<source id="{name}"><{array} id="{name}-a" count="{np.size(values)}">{flat(values)}</{array}>
        <technique_common>
        <accessor source="#{name}-a" count="{np.size(values) // size}" stride="{size}">{params}
        </accessor></technique_common></source>"""


def collada(metre=1, up="Y_UP", effect="", skinned=False):
    """With `skinned`, a joint holds the vertex at z = 3, and rises by 4 in two seconds."""
    risen = np.eye(4)
    risen[1, 3] = 4
    rig = f"""<library_controllers><controller id="skin"><skin source="#wedge">
        <bind_shape_matrix>{flat(np.eye(4))}</bind_shape_matrix>
        {collada_source("joints", ["tip"], "JOINT", kind="name")}
        {collada_source("binds", np.eye(4), "TRANSFORM", kind="float4x4")}
        {collada_source("weights", [1], "WEIGHT")}
        <joints><input semantic="JOINT" source="#joints"/>
        <input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
        <vertex_weights count="4"><input semantic="JOINT" source="#joints" offset="0"/>
        <input semantic="WEIGHT" source="#weights" offset="1"/><vcount>0 0 0 1</vcount><v>0 0</v>
        </vertex_weights>
        </skin></controller></library_controllers>
        <library_animations><animation id="rise">{collada_source("times", [0, 2], "TIME")}
        {collada_source("poses", [np.eye(4), risen], "TRANSFORM", kind="float4x4")}
        <sampler id="s"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#poses"/>
        </sampler>
        <channel source="#s" target="tip/transform"/></animation></library_animations>"""
    tag, url = ("instance_controller", "#skin") if skinned else ("instance_geometry", "#wedge")
    return f"""<?xml version="1.0"?>
        <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
        <asset><unit meter="{metre}"/><up_axis>{up}</up_axis></asset>
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><phong>
        <diffuse><color>0.2 0.4 0.6 1</color></diffuse>{effect}</phong></technique></profile_COMMON>
        </effect></library_effects>
        <library_materials><material id="m" name="paint"><instance_effect url="#e"/></material>
        </library_materials>
        <library_geometries><geometry id="wedge"><mesh>{collada_source("points", WEDGE, "X", "Y", "Z")}
        <vertices id="v"><input semantic="POSITION" source="#points"/></vertices>
        <triangles count="4" material="slot"><input semantic="VERTEX" source="#v" offset="0"/>
        <p>{flat(WEDGE_FACES)}</p>
        </triangles></mesh></geometry></library_geometries>{rig if skinned else ""}
        <library_visual_scenes><visual_scene id="scene"><node id="holder" name="holder">
        <node id="tip" sid="tip" name="tip" type="JOINT"><matrix sid="transform">{flat(np.eye(4))}</matrix>
        </node>
        <node id="part" name="part"><{tag} url="{url}"><bind_material><technique_common>
        <instance_material symbol="slot" target="#m"/></technique_common></bind_material></{tag}></node>
        </node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#scene"/></scene></COLLADA>""".encode()


def fbx(centimetres=100, z_up=False):
    """The last corner of each polygon is stored as its complement."""
    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1} if z_up else {"UpAxis": 1, "FrontAxis": 2}
    settings = "".join(f'P: "{name}", "int", "Integer", "",{value}\n' for name, value in axes.items())
    corners = np.column_stack([WEDGE_FACES[:, :2], ~WEDGE_FACES[:, 2]])
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension:  {{\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}}
GlobalSettings:  {{\nVersion: 1000\nProperties70:  {{
{settings}P: "UnitScaleFactor", "double", "Number", "",{centimetres}\n}}\n}}
Objects:  {{
Geometry: 1, "Geometry::wedge", "Mesh" {{
Vertices: *12 {{\na: {flat(WEDGE, ",")}\n}}
PolygonVertexIndex: *12 {{\na: {flat(corners, ",")}\n}}\n}}
Model: 2, "Model::part", "Mesh" {{\nVersion: 232\n}}\n}}
Connections:  {{\nC: "OO",2,0\nC: "OO",1,2\n}}
""".encode()
