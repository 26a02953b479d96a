package org.taiyaku.core.pretrained;

import java.util.List;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Translator;
import org.taiyaku.core.language.Language;

/** A pretrained model that translates, into one language or into any of several. */
public interface PretrainedTranslator extends PretrainedModel, Translator.OfText {
  /** The language that it reads. It is unknown if the model reads several, or does not say. */
  Language source();

  /**
   * The language that it now writes. It is unknown if none is chosen, or the model does not say.
   */
  Language target();

  /** The languages that it can write, as far as it says. */
  List<Language> targets();

  /**
   * The same model, writing this language. An unknown language changes nothing. A model of several
   * languages refuses to translate until one is chosen.
   *
   * @throws InputException if the model cannot write it
   */
  PretrainedTranslator into(Language target);

  /** The SHA-256 of the weight file, in hexadecimal. It reads the whole file. */
  String checksum();
}
