package verifydocs;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local file system for checkpoints, without the chmod process that Hadoop starts for each file. */
public final class QuickFileSystem extends RawLocalFileSystem {
  /** Hadoop calls this by reflection. */
  public QuickFileSystem() {}

  @Override
  public void setPermission(Path path, FsPermission permission) {}
}
