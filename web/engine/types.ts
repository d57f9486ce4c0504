// The core's types, generated from its C++ structs, whose headers give each field's space and unit.
import type * as Wasm from '#wasm/single';

/** embind accepts bytes wherever it takes a string, and types its fields so. They are only ever strings here. */
export type Plain<T> = [ArrayBuffer] extends [T]
  ? string
  : T extends ArrayBufferView
    ? T
    : T extends object
      ? { [Key in keyof T]: Plain<T[Key]> }
      : T;

export type Anchor = Wasm.Anchor;
export type Anatomy = Wasm.Anatomy;
export type Appearance = Plain<Wasm.Appearance>;
export type AttachOptions = Wasm.AttachOptions;
export type AttachmentKind = Wasm.AttachmentReport['kind'];
export type AttachmentReport = Wasm.AttachmentReport;
export type Attribute = Plain<Wasm.Attribute>;
export type Axis = Frame['up'];
export type BindOptions = Wasm.BindOptions;
export type BindReport = Wasm.BindReport;
export type Blending = Parameters<Wasm.MainModule['posedVertices']>[3];
export type Body = Wasm.Body;
export type BodyType = Anatomy['body'];
export type BrushTool = Wasm.Stroke['tool'];
export type Character = Plain<Wasm.Character>;
export type Clip = Plain<Wasm.Clip>;
export type Envelope = Wasm.Envelope;
export type Fault = Finding['kind'];
export type Filing = Wasm.Filing;
export type Finding = Wasm.Finding;
export type Fingers = Parameters<Wasm.MainModule['withFingers']>[2];
export type Fit = Plain<Wasm.Fit>;
export type Frame = Anatomy['upright'];
export type JointDeformation = Wasm.JointDeformation;
export type Marker = Plain<Wasm.Marker>;
export type Mesh = Wasm.Mesh;
export type MotionOptions = Wasm.MotionOptions;
export type NodeTrack = Wasm.NodeTrack;
export type Part = Plain<Wasm.Part>;
export type Point = Wasm.Vec3;
export type Role = Anatomy['roles'][number];
export type SectionSize = Plain<Wasm.SectionSize>;
export type Severity = Finding['severity'];
export type Skeleton = Wasm.Skeleton;
export type SpringBones = Plain<Wasm.SpringBones>;
export type SpringChange = Plain<Wasm.SpringChange>;
export type SpringPreset = NonNullable<SpringChange['preset']>;
export type Springs = Plain<Wasm.Springs>;
export type Stance = Filing['stance'];
export type StanceOverrides = Wasm.StanceOverrides;
export type TissueMotion = Wasm.TissueMotion;
export type TissueResponse = Wasm.TissueResponse;
export type Voxels = Wasm.Voxels;
export type Warning = Plain<Wasm.Warning>;

export type Call = Parameters<Wasm.MainModule['limits']>[0];
export type ErrorCode = Parameters<Call['onError']>[0];
