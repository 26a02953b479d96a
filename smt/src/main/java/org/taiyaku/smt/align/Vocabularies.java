package org.taiyaku.smt.align;

import org.taiyaku.core.ModelFile;
import org.taiyaku.core.Sentence;
import org.taiyaku.core.shards.Codec;
import org.taiyaku.core.text.Words;

/** The words of both languages, with case folded. The source is f and the target is e. */
public final class Vocabularies {
  static final Codec<Vocabularies> CODEC = new Codec<>(Vocabularies::read, Vocabularies::write);

  public final SideVocabulary source;
  public final SideVocabulary target;

  Vocabularies(SideVocabulary source, SideVocabulary target) {
    this.source = source;
    this.target = target;
  }

  /** Looks up a source sentence. */
  public Word[] source(Sentence sentence) {
    return look(source, sentence);
  }

  /** Looks up a target sentence. */
  public Word[] target(Sentence sentence) {
    return look(target, sentence);
  }

  /** Describes a source word as the vocabulary spells it, known or not. */
  public Word sourceWord(String word) {
    return source.word(word);
  }

  /** Describes a target word as the vocabulary spells it, known or not. */
  public Word targetWord(String word) {
    return target.word(word);
  }

  /** Describes the words of a numbered f sentence. */
  public Word[] source(int[] ids) {
    return look(source, ids);
  }

  /** Describes the words of a numbered e sentence. */
  public Word[] target(int[] ids) {
    return look(target, ids);
  }

  private static Word[] look(SideVocabulary side, Sentence sentence) {
    var words = new Word[sentence.size()];
    for (int k = 0; k < words.length; k++) {
      words[k] = side.word(Words.fold(sentence.word(k)));
    }
    return words;
  }

  private static Word[] look(SideVocabulary side, int[] ids) {
    var words = new Word[ids.length];
    for (int k = 0; k < words.length; k++) {
      words[k] = side.word(ids[k]);
    }
    return words;
  }

  /** Writes the words and their frequencies. */
  public void write(ModelFile.Output out) {
    source.write(out);
    target.write(out);
  }

  /** Reads what {@link #write} wrote. */
  public static Vocabularies read(ModelFile.Input in) {
    return new Vocabularies(SideVocabulary.read(in), SideVocabulary.read(in));
  }
}
