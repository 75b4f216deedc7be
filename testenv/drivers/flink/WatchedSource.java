package verifydocs;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.SourceReaderBase;
import org.apache.flink.connector.base.source.reader.fetcher.SplitFetcherManager;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;

/** Passes each call on to the real KafkaSource, and has its readers report positions. Flink has no API for that. */
record WatchedSource(KafkaSource<Long> source, Events events) implements InvocationHandler, Serializable {
  @SuppressWarnings("unchecked")
  Source<Long, ?, ?> proxy() {
    return (Source<Long, ?, ?>) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Source.class}, this);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    try {
      Object result = method.invoke(source, args);
      if (result instanceof KafkaSourceReader<?> reader) {
        watch(reader, (SourceReaderContext) args[0]);
      }
      return result;
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
  }

  private void watch(KafkaSourceReader<?> reader, SourceReaderContext context) throws ReflectiveOperationException {
    Properties properties = (Properties) field(KafkaSource.class, "props").get(source);
    var metrics = (KafkaSourceReaderMetrics) field(KafkaSourceReader.class, "kafkaSourceReaderMetrics").get(reader);
    Supplier<WatchedReader> watched = () -> new WatchedReader(properties, context, metrics, events);
    Object fetchers = field(SourceReaderBase.class, "splitFetcherManager").get(reader);
    field(SplitFetcherManager.class, "splitReaderFactory").set(fetchers, watched);
  }

  static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
