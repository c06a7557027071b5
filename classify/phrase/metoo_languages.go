package phrase

import "strings"

// A language holds the lists for me-toos that are not in English. No list may have a word that denies, or says that something works.
type language struct {
	phrases   string // each makes a me-too
	assents   string // phrases that do no more than agree
	questions string // phrases that ask for news with a question mark, and give it without one
	fillers   string // these also serve the phrases of the settings
}

// inOtherLanguages joins one list of each language.
func inOtherLanguages(list func(language) string) string {
	var lists []string
	for _, l := range languages {
		if text := list(l); text != "" {
			lists = append(lists, text)
		}
	}
	return strings.Join(lists, ",")
}

func otherAssents() string { return inOtherLanguages(func(l language) string { return l.assents }) }

func otherQuestions() string { return inOtherLanguages(func(l language) string { return l.questions }) }

var languages = []language{
	{ // Spanish
		phrases: `yo también|igual, a mí también, mismo problema|error|fallo|caso, misma situación, lo mismo, igual aquí|yo,
			me pasa|ocurre|sucede igual|también, también me pasa|ocurre|sucede|interesa, también tengo|necesito, me sumo|uno,
			alguna solución|novedad|actualización|noticia, algún avance, sigue pasando|ocurriendo|fallando|igual, sigue sin funcionar,
			problema|error persiste|continúa|sigue, confirmo, alguien encontró|tiene|sabe, alguien pudo|logró solucionarlo|resolverlo,
			alguien lo solucionó|resolvió, alguien lo ha solucionado|resuelto, alguien ha encontrado, sería genial|útil, sería muy útil`,
		assents:   "de acuerdo",
		questions: "hay solución|novedades, se sabe algo, lo solucionaste|resolviste, pudiste solucionarlo|resolverlo",
		fillers: `aquí, acá, tengo, tenemos, estoy, teniendo, el, la, en, con, y, por favor, gracias, hola, también, me pasa|ocurre|sucede, igual,
			sobre, esto, este, al respecto, hay, problema, una solución, exactamente, totalmente, todavía, aún, por aquí|acá, saludos,
			a mí, yo, esta funcionalidad|función`,
	},
	{ // Portuguese
		phrases: `mesmo problema|erro, mesma coisa|situação, acontece o mesmo, eu|aqui|comigo também, também estou|tenho|preciso,
			alguma solução|novidade|previsão|atualização|notícia, algum progresso|retorno, alguém conseguiu|resolveu|achou|encontrou,
			problema|erro continua|persiste, ainda acontece|ocorre|acontecendo, continua acontecendo, seria ótimo, seria muito útil|bom`,
		assents:   "concordo",
		questions: "conseguiu resolver, novidades",
		fillers: `aqui, estou, com, o, na, tenho, tendo, enfrentando, passando pelo, obrigado, obrigada, olá, pessoal, isso, disso, esse, erro,
			acontece, acontecendo, comigo, resolver, uma solução, versão, exatamente, ainda`,
	},
	{ // French
		phrases: `moi|nous|ici aussi, même problème|souci|soucis|erreur|chose|bug|comportement, pareil, idem, des nouvelles, du nouveau,
			je confirme, toujours dactualité|présent, problème|bug persiste, je plussoie, quelquun a trouvé, quelquun a|aurait une solution,
			serait génial|super|top|utile, serait très utile, suis intéressé|intéressée, également intéressé|intéressée`,
		assents:   "tout à fait daccord, suis daccord",
		questions: "une solution, une avancée, avez vous trouvé",
		fillers: `ici, jai, je, le, la, ce, ça, est, et, chez, moi, nous, pour, merci, svp, aussi, également, bonjour, salut, rencontre, avec,
			sur,
			sous, sujet, problème, exactement, toujours, de mon côté, davance, avez vous, y a t il`,
	},
	{ // German
		phrases: `gleiches|selbes|gleiche|selbe|dasselbe problem|verhalten, gleicher|gleichen|selber|selben|denselben fehler,
			bei mir|uns auch|ebenfalls|genauso|ebenso, ich|hier auch|ebenfalls, auch bei mir|uns, das gleiche|selbe hier, dito, geht mir genauso,
			kann ich bestätigen, kann das bestätigen, besteht weiterhin|noch, besteht immer noch, immer noch aktuell, auch|ebenfalls betroffen,
			neuigkeiten, was|etwas neues, ich mir auch wünschen, wäre super|toll|hilfreich|klasse, wäre sehr hilfreich,
			wie ist der stand, gibt es|hierzu|dazu|schon|bereits|inzwischen eine lösung, hat jemand eine lösung, schließe mich an,
			tritt der|das fehler|problem auch|ebenfalls auf`,
		assents:   "stimme zu, bin dafür",
		questions: "schon eine lösung",
		fillers: `bitte, hier, auch, ich, wir, habe, hab, haben, das, den, der, bei, mir, uns, danke, leider, hallo, gibt es, gibts, hierzu, dazu,
			schon, mit, unter, genau, exakt, fehler, würde, ebenfalls, und, bin, sind`,
	},
	{ // Russian
		phrases: `та|такая же проблема|ошибка|ситуация|беда|история, ту|такую же проблему|ошибку, той|такой же проблемой|ошибкой,
			у меня|нас тоже|также, то же самое, тоже самое, аналогично, аналогичная проблема|ошибка|ситуация, подтверждаю, присоединяюсь,
			актуально, актуальна, тоже столкнулся|столкнулась|столкнулись|интересует|нужно|жду, есть новости|подвижки, какие нибудь|то новости,
			проблема осталась|сохраняется, кто нибудь|то нашел|решил, когда исправят|почините|исправите, очень нужно|нужна|ждем`,
		assents:   "плюсую, поддерживаю, согласен, согласна",
		questions: "есть решение, удалось решить, нашли решение, решили",
		fillers: `у, меня, нас, тоже, и, с, на, в, спасибо, пожалуйста, привет, здравствуйте, добрый день, проблема, проблему, этой проблемой,
			все еще, до сих пор, столкнулся, столкнулась, версии, точно, есть, решение, эта функция|фича`,
	},
	{ // Chinese
		phrases: `同问, 同問, 同求, 同上, 同需求, 我也是, 一样, 一樣, 也遇到, 也碰到, 也出现, 也有这个, 也有這個, 也需要, 也想要, 同样的问题, 同样问题,
			同样的错误, 同样的需求, 相同的问题, 相同问题, 同樣的問題, 同樣問題, 有进展吗, 有进展了吗, 有進展嗎, 有什么进展, 解决了吗, 解决了么,
			解决了没, 解决了嘛, 解決了嗎, 修复了吗, 有解决方案吗, 有解决方案了吗, 有解决办法吗, 有解决办法了吗, 怎么解决, 如何解决, 求解决, 有计划吗,
			什么时候修复, 什么时候支持, 什么时候能, 催更, 蹲一个, 顶一下, 问题依旧, 依然存在, 仍然存在, 希望支持, 希望能支持, 希望增加, 期待`,
		assents: "同意, 赞同, 附议, 加一",
		fillers: `我, 也, 们, 是, 有, 了, 的, 吗, 啊, 呀, 呢, 请, 问, 这, 个, 遇到, 碰到, 出现, 同样, 问题, 問題, 請問, 這個, 情况, 需要, 希望, 支持,
			谢谢, 功能, 大佬, 现在, 你, 楼主, 老哥, 兄弟, 这边, 报错, 错误, 最后, 目前, 一模, 俺`,
	},
	{ // Japanese
		phrases: `同じ問題, 同じ現象, 同じ事象, 同じエラー, 同じ症状, 同じ状況, 同じです, 同様の問題, 同様の現象, 同様の事象, 同様のエラー, 同様の症状,
			同様です, 同じく, 私も, 自分も, 僕も, でも再現しま, でも発生し, 進捗はありますか, 進捗ありますか, 進展はありますか, 進捗いかが,
			解決策はありますか, 解決しましたか, 欲しいです, ほしいです, まだ発生し, まだ再現しま`,
		assents: "賛成, 同意します",
		fillers: `です, ます, でも, も, が, を, に, で, の, 私, こちら, 発生, して, います, ています, しました, した, す, 困って, お願いします,
			よろしく, 環境, 起きて, 出ます, 出て, この, 機能, その後, 遭遇, 全く, 件, ですか, でしょうか`,
	},
	{ // Korean
		phrases: `저도, 저희도, 같은 문제, 같은 현상, 같은 증상, 같은 에러, 같은 오류, 동일한 문제, 동일한 현상, 동일한 증상, 동일한 에러, 동일한 오류,
			동일합니다, 해결하셨나요, 해결되었나요, 해결됐나요, 업데이트 있나요, 진행 상황 있나요, 해결 방법 있나요, 해결 방법이 있나요,
			해결 방법이 있을까요, 여전히 발생, 아직도 발생`,
		assents: "동의합니다",
		fillers: "입니다, 있습니다, 발생, 합니다, 겪고, 가, 이, 를, 을, 요, 혹시, 나네요, 하네요, 네요, 있어요, 하고, 필요, 기능",
	},
	{ // Italian, Dutch, Polish, Turkish, Arabic, Vietnamese and Indonesian have only the commonest.
		phrases: `stesso problema|errore, anche io, anchio, zelfde|hetzelfde probleem, ten sam problem, mam to samo, aynı sorun|hata,
			نفس المشكلة, cùng lỗi, masalah yang sama`,
		fillers: "ho, lo, anche, qui, grazie, عندي, لدي, أنا, أيضا, شكرا, bende, de, var",
	},
}
