/** Starts to load at once. If that fails, the next `get` tries again. */
export class Preload<Result> {
  ready = false;
  private loading: Promise<Result> | undefined;

  constructor(private readonly load: () => Promise<Result>) {
    void this.get();
  }

  get(): Promise<Result> {
    this.loading ??= this.load();
    this.loading.then(
      () => (this.ready = true),
      () => (this.loading = undefined),
    );
    return this.loading;
  }
}
