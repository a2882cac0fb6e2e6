package dev.accordjdbc.internal.exec.copy;

import dev.accordjdbc.internal.dialect.DbException;
import dev.accordjdbc.internal.dialect.Failure;
import dev.accordjdbc.internal.dialect.type.ValueText;
import dev.accordjdbc.internal.options.Option;
import dev.accordjdbc.internal.options.Settings;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The one folder whose files COPY may touch. */
final class CopyFolder {
  private final Path configured;
  private final Path real;

  CopyFolder(Settings settings) {
    Path folder = settings.find(Option.COPY_DIRECTORY);
    if (folder == null) {
      throw Failure.NOT_SUPPORTED.because(
          "COPY is off, because it reads and writes local files. Set the option copyDirectory to the folder that it may use.");
    }
    if (!Files.isDirectory(folder)) {
      throw Failure.FILE.because("The copyDirectory " + folder + " is not a folder.");
    }
    try {
      this.configured = folder;
      this.real = folder.toRealPath();
    } catch (IOException e) {
      throw failure(folder.toString(), e);
    }
  }

  Path source(String name) throws IOException {
    Path file = inside(resolve(name).toRealPath(), name);
    if (!Files.isRegularFile(file)) {
      throw Failure.FILE.because(name + " is not a file.");
    }
    return file;
  }

  /** A link at the target itself is replaced, never followed. */
  Path target(String name) throws IOException {
    Path file = resolve(name);
    Path parent = file.getParent();
    if (parent == null || Files.isDirectory(file)) {
      throw Failure.FILE.because(name + " is a folder. Name a file.");
    }
    return inside(parent.toRealPath(), name).resolve(file.getFileName());
  }

  /** Checked before the disk is asked, so that an error tells nothing about files elsewhere. */
  private Path resolve(String name) {
    try {
      Path file = configured.resolve(name).normalize();
      return file.startsWith(configured) ? file : inside(file, name);
    } catch (InvalidPathException e) {
      throw Failure.FILE.because(ValueText.describe(name) + " is not a valid file name.");
    }
  }

  private Path inside(Path path, String name) {
    if (!path.startsWith(real)) {
      throw Failure.PERMISSION.because(name + " is outside the copyDirectory " + configured + ".");
    }
    return path;
  }

  static DbException failure(String name, IOException error) {
    String reason =
        error instanceof NoSuchFileException
            ? "there is no such file or folder"
            : error instanceof AccessDeniedException
                ? "permission is denied"
                : error instanceof FileAlreadyExistsException
                    ? "it exists. Add OVERWRITE = true to replace it"
                    : error instanceof CharacterCodingException
                        ? "some text cannot be written in the ENCODING"
                        : String.valueOf(error.getMessage());
    return Failure.FILE.because("Cannot use " + name + ": " + reason + ".", error);
  }
}
