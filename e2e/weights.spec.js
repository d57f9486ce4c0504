import { expect } from '@playwright/test';
import { Matrix4, Quaternion, ShaderChunk, Vector3 } from 'three';
import { splitIntoParts } from '../web/engine/layout.ts';
import { Pipeline } from '../web/engine/pipeline.ts';
import { blankRecipe } from '../web/engine/recipe.ts';
import { withDualQuaternions } from '../web/viewport/dual-quaternions.ts';
import { core } from './support/app.js';
import { changed } from './support/pixels.js';
import { test } from './support/test.js';

test('each method, and an envelope for one bone, gives what the command gives', async ({ app }) => {
  const expectAsCommand = async (flags) => {
    await app.expectAsCommand(`rig figure.glb ${flags}`);
    await app.step('Weights', 'Method');
  };
  await app.dropFigure();
  await app.step('Weights', 'Method');
  for (const method of ['Geodesic', 'Surface', 'Nearest', 'Envelope']) {
    await app.field('Weigh by').selectOption(method);
    await expectAsCommand(`--method ${method.toLowerCase()}`);
  }
  await app.field('Bone').selectOption('Head');
  await app.field('Falloff').selectOption('Linear');
  await expectAsCommand('--method envelope --envelope Head=linear');
  await app.type('Its strength', '0.4');
  await expectAsCommand('--method envelope --envelope Head=linear:0.4');
});

test('dual quaternions change a bent joint, and switching back restores it', async ({ app }) => {
  await app.step('Weights', 'Compare');
  await app.field('Show weights').uncheck();
  const linear = await app.pixels(0.2);
  await app.field('Skinning').selectOption('Dual quaternion');
  const difference = changed(linear, await app.pixels()).length;
  expect(difference).toBeGreaterThan(20);
  expect(difference).toBeLessThan(3000);
  await app.field('Skinning').selectOption({ index: 0 });
  expect(changed(linear, await app.pixels())).toHaveLength(0);
});

/** three.js's own skinning chunks with the viewport's additions, writing each vertex out. */
const VERTEX_SHADER = withDualQuaternions(`#version 300 es
  #define USE_SKINNING
  in vec3 position; in vec4 skinIndex; in vec4 skinWeight; out vec3 transformed;
  #include <skinning_pars_vertex>
  void main() {
    transformed = position;
    #include <skinbase_vertex>
    #include <skinning_vertex>
  }`).replace(/#include <(\w+)>/g, (_, name) => ShaderChunk[name]);

function skinOnTheGpu({ source, attributes, matrices, dual }) {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  const program = gl.createProgram();
  for (const [type, text] of [
    [gl.VERTEX_SHADER, source],
    [gl.FRAGMENT_SHADER, '#version 300 es\nvoid main() {}'],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.transformFeedbackVaryings(program, ['transformed'], gl.SEPARATE_ATTRIBS);
  gl.linkProgram(program);
  gl.useProgram(program);
  for (const [name, values] of Object.entries(attributes)) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(gl.getAttribLocation(program, name));
    gl.vertexAttribPointer(gl.getAttribLocation(program, name), name === 'position' ? 3 : 4, gl.FLOAT, false, 0, 0);
  }
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, matrices.length / 4, 1, 0, gl.RGBA, gl.FLOAT, new Float32Array(matrices));
  for (const name of ['bindMatrix', 'bindMatrixInverse'])
    gl.uniformMatrix4fv(gl.getUniformLocation(program, name), false, new DOMMatrix().toFloat32Array());
  gl.uniform1i(gl.getUniformLocation(program, 'dualQuaternions'), dual);

  const skinned = new Float32Array(attributes.position.length);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, skinned, gl.STATIC_READ);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, skinned.length / 3);
  gl.endTransformFeedback();
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, skinned);
  return [...skinned];
}

test("the viewport's shader puts every vertex where the core does, under both blends", async ({ page }) => {
  const pipeline = new Pipeline(core);
  const { character } = pipeline.run(pipeline.sculpt('person').original, blankRecipe('skeleton'));
  const { body } = character;
  const turns = body.skeleton.parents.map((_, j) =>
    new Quaternion(Math.sin(j), Math.cos(3 * j), Math.sin(7 * j + 1), Math.cos(5 * j)).normalize(),
  );
  const offsets = turns.map(({ x, y, z }) => new Vector3(y, z, x).multiplyScalar(0.1));
  const pose = new Float64Array(turns.flatMap((turn, j) => [...turn.toArray(), ...offsets[j].toArray()]));
  const matrices = turns.flatMap((turn, j) => {
    const bind = new Vector3().fromArray(body.skeleton.positions, 3 * j);
    const shift = bind.clone().add(offsets[j]).sub(bind.clone().applyQuaternion(turn));
    return new Matrix4().makeRotationFromQuaternion(turn).setPosition(shift).elements;
  });
  const [{ positions, skin }] = splitIntoParts(character);
  const attributes = { position: [...positions], skinIndex: [...skin.joints], skinWeight: [...skin.weights] };

  const worstGap = (a, b) => a.reduce((worst, x, i) => Math.max(worst, Math.abs(x - b[i])), 0);
  const [linear, dual] = ['linear', 'dual-quaternion'].map((blending) => core.posedVertices(body, pose, blending));
  const drawn = (byDual) => page.evaluate(skinOnTheGpu, { source: VERTEX_SHADER, attributes, matrices, dual: byDual });
  expect(worstGap(linear, dual)).toBeGreaterThan(0.05);
  expect(worstGap(await drawn(0), linear)).toBeLessThan(1e-5);
  expect(worstGap(await drawn(1), dual)).toBeLessThan(1e-5);
});
