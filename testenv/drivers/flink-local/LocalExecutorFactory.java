package org.apache.flink.client.deployment.executors;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;

/**
 * Comes before Flink's class of this name on an example's class path, to keep its cluster on loopback.
 * Flink would serve its REST API and its files on every interface, and a local cluster reads no file of settings.
 */
public final class LocalExecutorFactory implements PipelineExecutorFactory {
  private static final String LOOPBACK = "127.0.0.1";

  @Override
  public String getName() {
    return LocalExecutor.NAME;
  }

  @Override
  public boolean isCompatibleWith(Configuration settings) {
    return getName().equalsIgnoreCase(settings.toMap().get("execution.target"));
  }

  /** The example's own settings win. */
  @Override
  public PipelineExecutor getExecutor(Configuration settings) {
    Configuration all = Configuration.fromMap(
        Map.of("rest.bind-address", LOOPBACK, "jobmanager.bind-host", LOOPBACK, "taskmanager.bind-host", LOOPBACK));
    all.addAll(settings);
    return LocalExecutor.create(all);
  }
}
