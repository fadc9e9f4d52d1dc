import { useEffect } from 'react';
import { connectToHost } from './host.ts';

export default function Bridge(): null {
  useEffect(() => void connectToHost(), []);
  return null;
}
