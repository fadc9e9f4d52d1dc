import type { ReactNode } from 'react';

const ARROWHEAD = 'l-3.5-8h7z';

/** A small argument with one open goal and one proposed piece of evidence. */
export function Illustration(): ReactNode {
  return (
    <svg className="welcome-illustration" viewBox="0 0 340 262" aria-hidden>
      <circle className="halo" cx="210" cy="229" r="32" />
      <path className="edge" d="M140 42v24M134 108v10H70v14M146 108v10h64v14M210 174v20M196 22h26" />
      <path className="head" d={`M140 74${ARROWHEAD}M70 140${ARROWHEAD}M210 140${ARROWHEAD}M210 202${ARROWHEAD}`} />
      <path className="shape" d="M230 22l-8-3.5v7z" />
      <rect className="shape" x="84" y="2" width="112" height="40" rx="2" />
      <rect className="shape" x="231" y="7" width="104" height="30" rx="15" />
      <path className="shape" d="M88 74h116l-12 34H76z" />
      <path className="shape" d="M14 140h112v34H14zM70 174l7 7-7 7-7-7z" />
      <rect className="shape" x="154" y="140" width="112" height="34" rx="2" />
      <circle className="shape proposed" cx="210" cy="229" r="27" />
      <text x="140" y="26">
        The lift is safe
      </text>
      <text x="283" y="26">
        Passenger use
      </text>
      <text x="140" y="95">
        By each hazard
      </text>
      <text x="70" y="161">
        Doors stay shut
      </text>
      <text x="210" y="161">
        Brakes hold
      </text>
      <text x="210" y="233">
        Test log
      </text>
    </svg>
  );
}
