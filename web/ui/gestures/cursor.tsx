import { useStudio } from '../studio-context.ts';
import type { Pointer } from './pointer.ts';

/** What follows the pointer: the brush's outline, or the name of the joint under it. The canvas's cursor goes by its class. */
export function Cursor({ pointer }: { pointer: Pointer }) {
  const { brush, radius, picking, marking, declaring } = useStudio().tools;
  const hover = pointer.hover.value;
  if (!hover) return null;
  const place = { left: `${hover.point.x}px`, top: `${hover.point.y}px` };
  if (picking.value || marking.value || brush.value === 'rigid' || declaring.value?.brushed === false)
    return <div class="cursor aiming" />;
  if (brush.value || declaring.value)
    return <div class="cursor aiming brush" style={{ ...place, width: `${2 * radius.value}px` }} />;
  if (!hover.joint) return null;
  return (
    <small class="cursor card joint" style={place}>
      {hover.joint}
    </small>
  );
}
