// Small COLLADA files.

export const source = (id, stride, values, tag = 'float_array') => `<source id="${id}">
\t<${tag}>${values.join(' ')}</${tag}>
\t<technique_common><accessor stride="${stride}"/></technique_common>
</source>`;

/** Row by row, as COLLADA writes a matrix. */
const raisedBy = (y) => [1, 0, 0, 0, 0, 1, 0, y, 0, 0, 1, 0, 0, 0, 0, 1];

const PAINTED = '<bind_material><instance_material symbol="paint" target="#paint"/></bind_material>';
export const PLAIN_SAIL = `<node name="Voile d'été"><instance_geometry url="#sail">${PAINTED}</instance_geometry></node>`;
/** Its top corners follow a joint 1 above the root, which a clip raises to 3. */
export const RIGGED_SAIL = `<node id="mast" sid="mast" name="mast" type="JOINT">
\t<node id="top" sid="top_L" name="top.L" type="JOINT"><matrix sid="transform">${raisedBy(1).join(' ')}</matrix></node>
</node>
<node name="Sail"><instance_controller url="#skin"><skeleton>#mast</skeleton>${PAINTED}</instance_controller></node>`;

const RIG = `<library_controllers><controller id="skin"><skin source="#sail">
<bind_shape_matrix>${raisedBy(0.5).join(' ')}</bind_shape_matrix>
${source('joints', 1, ['top_L', 'mast'], 'Name_array')}
${source('binds', 16, [...raisedBy(-1), ...raisedBy(0)])}
${source('weights', 1, [1])}
<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
<vertex_weights count="4">
\t<input semantic="JOINT" source="#joints" offset="0"/><input semantic="WEIGHT" source="#weights" offset="1"/>
\t<vcount>1 1 1 1</vcount><v>1 0 1 0 0 0 0 0</v>
</vertex_weights>
</skin></controller></library_controllers>
<library_animations><animation id="hoist">
${source('times', 1, [1, 3])}
${source('poses', 16, [...raisedBy(1), ...raisedBy(3)])}
<sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#poses"/></sampler>
<channel source="#keys" target="top/transform"/>
</animation></library_animations>`;

/** A textured polygon, by default a rectangle 1.5 wide and 2 high. */
export function daeOf({
  nodes = PLAIN_SAIL,
  asset = '',
  positions = [0, 0, 0, 1.5, 0, 0, 1.5, 2, 0, 0, 2, 0],
  polygons = [[0, 1, 2, 3]],
  libraries = '',
} = {}) {
  return `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset>${asset}</asset>
<library_images><image id="cloth"><init_from>file:///C:/Art/Sail%20Cloth.png</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common">
\t<phong><diffuse><texture texture="cloth"/></diffuse></phong>
</technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint" name="Paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="sail"><mesh>
${source('positions', 3, positions)}
<vertices id="vertices"><input semantic="POSITION" source="#positions"/></vertices>
<polylist material="paint" count="${polygons.length}">
\t<input semantic="VERTEX" source="#vertices" offset="0"/>
\t<vcount>${polygons.map(({ length }) => length).join(' ')}</vcount><p>${polygons.flat().join(' ')}</p>
</polylist>
</mesh></geometry></library_geometries>
${nodes === RIGGED_SAIL ? RIG : ''}${libraries}
<library_visual_scenes><visual_scene id="scene">${nodes}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;
}
