// The pieces from which an ending is dealt.

import type { ComponentChildren } from 'preact';
import { reactive } from '../view/state';
import { bind, Select, type Options } from '../view/widgets';

const COUNTS: Options<number> = [0, 1, 2, 3, 4, 5].map((count) => [count, String(count)]);
const FIELDS = [
  ['white-kings', 'White kings'],
  ['white-men', 'White men'],
  ['black-kings', 'Black kings'],
  ['black-men', 'Black men'],
] as const;

type Forces = Record<(typeof FIELDS)[number][0], number>;

export function createForces(): Forces {
  return reactive({ 'white-kings': 1, 'white-men': 1, 'black-kings': 0, 'black-men': 2 });
}

export function ForcesFields({ forces }: { forces: Forces }): ComponentChildren {
  return (
    <div class="pairs">
      {FIELDS.map(([name, label]) => (
        <Select label={label} options={COUNTS} {...bind(forces, name)} />
      ))}
    </div>
  );
}
