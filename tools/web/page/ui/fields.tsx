/** Labelled form controls. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from './controls';

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChange: (value: Value) => void;
}

export function Select<Value>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): JSX.Element {
  const choose = (index: number): void => {
    const option = options[index];
    if (option) onChange(option[0]);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={options.findIndex(([other]) => other === value)}
        onChange={(event) => choose(event.currentTarget.selectedIndex)}
      >
        {options.map(([, name], index) => (
          <option key={name} value={index}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A row of buttons, of which one is pressed. */
export function Choice<Value>(props: ChoiceProps<Value> & { note?: string }): JSX.Element {
  const { label, value, options, onChange, note } = props;
  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      <fieldset class="choice" aria-label={label}>
        {options.map(([option, name]) => (
          <Button key={name} pressed={option === value} onClick={() => onChange(option)}>
            {name}
          </Button>
        ))}
      </fieldset>
      {note && <small>{note}</small>}
    </div>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  /** `run` stays the same until the field is left. */
  onInput: (value: string, run: object) => void;
}

export function TextField({ label, value, onInput }: TextFieldProps): JSX.Element {
  const run = useRef({});
  return (
    <label class="field">
      <span>{label}</span>
      <input
        value={value}
        maxLength={200}
        onFocus={() => {
          run.current = {};
        }}
        onInput={(event) => onInput(event.currentTarget.value, run.current)}
      />
    </label>
  );
}
