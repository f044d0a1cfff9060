import type { JSX } from 'preact';
import { ruleBook } from '../app/api';
import { setTag, type Tags, tagOf } from '../game/tree';
import { Select } from '../ui/fields';

/** A rule set and the house rules that override its switches. */
export function RuleFields({
  rules,
  onChange,
}: {
  rules: Tags;
  onChange: (rules: Tags) => void;
}): JSX.Element {
  const preset = tagOf({ tags: rules }, 'Rules');
  const house = tagOf({ tags: rules }, 'HouseRules').split(',').filter(Boolean);
  const usual = (name: string): boolean => !!ruleBook.presets[preset]?.includes(name);
  const isOn = (name: string): boolean =>
    house.includes(`${name}=on`) || (usual(name) && !house.includes(`${name}=off`));
  const flip = (name: string): void => {
    const others = house.filter((item) => !item.startsWith(`${name}=`));
    const change = isOn(name) === usual(name) ? [`${name}=${isOn(name) ? 'off' : 'on'}`] : [];
    const changed = { tags: [...rules] };
    setTag(changed, 'HouseRules', [...others, ...change].join());
    onChange(changed.tags);
  };
  return (
    <>
      <Select
        label="Rules"
        value={preset}
        options={Object.keys(ruleBook.presets).map((name) => [name, name])}
        onChange={(name) =>
          onChange([['Rules', name], ...rules.filter(([tag]) => tag === 'TurnLimit')])
        }
      />
      <details class="switches">
        <summary>House rules{house.length ? ` (${house.length})` : ''}</summary>
        {Object.entries(ruleBook.switches).map(([name, meaning]) => (
          <label key={name}>
            <input type="checkbox" checked={isOn(name)} onChange={() => flip(name)} /> {name}
            <small>{isOn(name) ? meaning.on : meaning.off}</small>
          </label>
        ))}
      </details>
    </>
  );
}
