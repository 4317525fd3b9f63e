autocmd BufNewFile,BufRead *.llrw setfiletype llrw
