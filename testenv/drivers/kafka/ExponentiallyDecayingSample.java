package com.yammer.metrics.stats;

/**
 * Comes before the class of this name in Kafka's library of metrics, and keeps no values. Kafka adds a dozen to such
 * samples for each request, which takes a fifth of its time. They serve only percentiles in JMX, and no setting turns
 * them off.
 */
public final class ExponentiallyDecayingSample implements Sample {
  /** The library's histograms call this. */
  public ExponentiallyDecayingSample(int size, double decay) {}

  @Override
  public void clear() {}

  @Override
  public int size() {
    return 0;
  }

  @Override
  public void update(long value) {}

  @Override
  public Snapshot getSnapshot() {
    return new Snapshot(new double[0]);
  }
}
