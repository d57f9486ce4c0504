// Which saved work is open in which tab. A claim is a Web Lock, so it ends with its tab, however that ends.
import { newId } from './ids.ts';

export interface Claim {
  slot: string;
  /** The tab has written it, so a reload must bring it back as that tab left it. */
  writes: boolean;
}

const PREFIX = 'sinew-work ';

/** Only a secure page has locks. Elsewhere, Storage's own check still keeps one tab's changes from another's. */
export class Claims {
  private readonly page = newId();
  private held?: { name: string; release: () => void };

  /** In place of the last. */
  async hold({ slot, writes }: Claim): Promise<void> {
    const name = `${PREFIX}${this.page} ${slot} ${writes}`;
    if (!isSecureContext || this.held?.name === name) return;
    const last = this.held;
    await new Promise<void>((granted, refused) => {
      const holding = () =>
        new Promise<void>((release) => {
          this.held = { name, release };
          granted();
        });
      navigator.locks.request(name, { mode: 'shared' }, holding).catch(refused);
    });
    last?.release();
  }

  async ofOtherTabs(): Promise<Claim[]> {
    const { held = [] } = isSecureContext ? await navigator.locks.query() : {};
    return held.flatMap(({ name = '' }) => {
      const [, page, slot = '', writes] = name.split(' ');
      return name.startsWith(PREFIX) && page !== this.page ? [{ slot, writes: writes === 'true' }] : [];
    });
  }
}
