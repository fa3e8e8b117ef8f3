/** Making and editing masks. */
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { MASK_ROLES, type MaskEdit, type MaskRole } from '../../solvers/problem/masks';
import { sharedCopy } from '../../solvers/shared-array';
import { axes } from '../display/region';
import type { Item, Mask } from '../project/project';
import { seed } from '../project/settings-schema';
import { freshName } from '../workspace/lists';
import type { Workspace } from '../workspace/workspace';
import { type HandlersOf, onItem, onMask } from './calls';

const index = z.int().min(0);
const point = z.object({ x: z.number(), y: z.number() });
const points = z.array(point).min(1).max(50_000);
const spans = z
  .array(z.tuple([index, index]))
  .min(1)
  .max(10_000);
const erase = z.boolean();
const share = z.number().min(0).max(1);

const edit = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stroke'), points, radius: z.number().min(0), erase }),
  z.object({ type: z.enum(['rectangle', 'ellipse']), from: point, to: point, erase }),
  z.object({ type: z.literal('lasso'), points, erase }),
  z.object({ type: z.literal('ranges'), rows: spans, cols: spans, erase }),
  /** Its tolerance is a share of the data's range. */
  z.object({
    type: z.literal('colour'),
    at: point,
    slice: index,
    tolerance: share,
    joined: z.boolean(),
    erase,
  }),
  z.object({ type: z.literal('grow'), by: z.int().min(-100).max(100) }),
  z.object({ type: z.enum(['invert', 'clear']) }),
  z.object({ type: z.enum(['random', 'values']), share, seed }),
  z.object({ type: z.enum(['fibres', 'slices']), axis: index, share, seed }),
  z.object({ type: z.enum(['blocks', 'scratches']), size: index.min(1), share: share.max(0.9), seed }),
  z.object({ type: z.literal('text'), size: index.min(5), seed }),
]) satisfies z.ZodType<MaskEdit>;

export const MASK_CALLS = {
  addMask: onItem,
  duplicateMask: onMask,
  removeMask: onMask,
  renameMask: onMask.extend({ name: z.string().trim().min(1).max(200) }),
  setMaskRole: onMask.extend({ role: z.enum(MASK_ROLES) }),
  setMaskApart: onMask.extend({ apart: z.boolean() }),
  /** With no `slice`, the edit passes through them all. */
  editMask: onMask.extend({ edit, axes: axes.optional(), slice: index.optional() }),
};

export interface MaskView {
  id: string;
  name: string;
  role: MaskRole;
  apart: boolean;
  count: number;
  /** The names of the repair masks that apply with it. */
  joined: string[];
  /** Its count and theirs, added up. */
  applied: number;
  /** Changes whenever what it draws does. */
  revision: string;
}

const LABELS: Partial<Record<MaskEdit['type'], string>> = {
  stroke: 'Brush stroke',
  rectangle: 'Rectangle',
  ellipse: 'Ellipse',
  lasso: 'Lasso',
  ranges: 'Cell range',
  colour: 'Select by colour',
  grow: 'Grow or shrink mask',
  invert: 'Invert mask',
  clear: 'Clear mask',
};

export function maskHandlers(workspace: Workspace): HandlersOf<typeof MASK_CALLS, object> {
  const { masks } = workspace;
  const change = (
    call: { item: string; mask: string },
    label: string,
    fields: Partial<Mask>,
  ): Promise<void> => workspace.edit(() => Object.assign(workspace.maskOf(call)[1], fields), label);

  return {
    addMask: (call) =>
      workspace.edit(() => {
        workspace.addMask(workspace.item(call.item));
        workspace.project.view = { item: call.item, tab: 'data' };
      }, 'New mask'),
    duplicateMask: (call) =>
      workspace.edit(() => {
        const [item, { name, role, hidden }] = workspace.maskOf(call);
        const copy = { name: freshName(`${name} copy`, item.masks), role, hidden: sharedCopy(hidden) };
        return masks.recount(workspace.addMask(item, copy));
      }, 'Duplicate mask'),
    removeMask: (call) =>
      workspace.edit(() => {
        const [item, mask] = workspace.maskOf(call);
        item.masks = item.masks.filter((other) => other !== mask);
        if (item.masks.length === 0) workspace.addMask(item);
        else if (item.activeMask === mask.id) item.activeMask = item.masks[0].id;
      }, 'Remove mask'),
    renameMask: (call) => change(call, 'Rename mask', { name: call.name }),
    setMaskRole: (call) => change(call, 'Change mask role', { role: call.role }),
    setMaskApart: (call) => change(call, 'Change where a mask applies', { apart: call.apart }),
    editMask: ({ edit: given, axes, slice, ...ids }) =>
      workspace.edit(async () => {
        const [item, mask] = workspace.maskOf(ids);
        const { lows, highs } = workspace.surveyOf(item);
        const made =
          given.type === 'colour' ? { ...given, tolerance: given.tolerance * (highs[0] - lows[0]) } : given;
        const { revision } = masks.stateOf(mask);
        await masks.apply(item, mask, made, { axes, slice });
        if ('share' in given && masks.stateOf(mask).revision === revision)
          throw new InputError('That hides nothing more. Try a larger share or another seed.');
      }, LABELS[given.type] ?? 'Hide at random'),
  };
}

export function maskView({ masks }: Workspace, item: Item, mask: Mask): MaskView {
  const { id, name, role, apart = false } = mask;
  const joining = masks.joining(item, mask);
  const states = [mask, ...joining].map((part) => masks.stateOf(part));
  return {
    id,
    name,
    role,
    apart,
    count: states[0].count,
    joined: joining.map((other) => other.name),
    applied: states.reduce((sum, { count }) => sum + count, 0),
    revision: [role, ...states.map(({ count, checksum }) => `${count}:${checksum}`)].join(),
  };
}
